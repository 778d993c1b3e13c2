add_executable(quest)
yieldc_sources(quest PRIVATE game.c quest.c)

# The next release. Its build fails if it couldn't load every save of the first, which
# `yieldc quest.c --saves=quest.saves.json` has described.
add_executable(quest2)
yieldc_sources(quest2 PRIVATE game.c)
yieldc_sources(quest2 PRIVATE quest2.c
    OPTIONS --old-saves=${CMAKE_CURRENT_SOURCE_DIR}/quest.saves.json DEPENDS quest.saves.json)
