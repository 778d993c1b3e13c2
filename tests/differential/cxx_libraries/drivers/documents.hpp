// JSON for the drivers: one document with a bit of everything, and texts that a parser must refuse.
static const char *const document = R"({
    "name": "caf\u00e9 \ud83d\ude00 \"quoted\"\n", "a long key, to be allocated": [],
    "numbers": [0, -1, 42, 4294967296, -9223372036854775807, 18446744073709551615, 0.5, -1.25e-7,
                1e100, 3.141592653589793, 123456789012345678901234567890],
    "nested": {"empty": {}, "flags": [true, false, null], "deep": [[["é"], {"a/b": {"c~d": 1}}]]}
})";

static const char *const spoiled[] = {"",         "[1, 2",   "{\"a\" 1}", "[1,]",  "\"\\ud800x\"",
                                      "\"\\q\"",  "-",       "1e",        "[tru]", "{\"a\": [}",
                                      "\"open\n", "[1e999]", "1 2"};
