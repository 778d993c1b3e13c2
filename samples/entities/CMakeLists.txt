add_executable(entities)
yieldc_sources(entities PRIVATE entities.cpp OPTIONS --engine=stackless)
