add_executable(tree)
yieldc_sources(tree PRIVATE tree.cpp OPTIONS --engine=stackless)
