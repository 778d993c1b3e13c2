add_executable(tokenizer)
yieldc_sources(tokenizer PRIVATE tokenizer.c)
