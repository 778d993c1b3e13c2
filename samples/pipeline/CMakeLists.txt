add_executable(pipeline)
yieldc_sources(pipeline PRIVATE pipeline.cpp stages.hpp OPTIONS --engine=stackless)
