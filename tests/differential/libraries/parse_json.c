/* Parses a document, each prefix of it and each spoiled copy, and walks the tokens recursively. */
#define JSMN_STATIC
#define JSMN_STRICT
#include <jsmn.h> /* under test */

#include <stdio.h>
#include <string.h>

enum { TOKENS = 64 };

static const jsmntok_t *print_tree(const jsmntok_t *token, const char *text) {
    const jsmntok_t *next = token + 1;
    printf("(%d %.*s", (int)token->type, token->size ? 0 : token->end - token->start,
           text + token->start);
    for (int child = 0; child < token->size; child++)
        next = print_tree(next, text);
    putchar(')');
    return next;
}

static int parse(const char *text, size_t size, jsmntok_t *tokens) {
    jsmn_parser parser;
    jsmn_init(&parser);
    return jsmn_parse(&parser, text, size, tokens, TOKENS);
}

int main(void) {
    char text[] =
        "{\"name\": \"caf\\u00e9 \\\"x\\\"\", \"list\": [1, -2.5e3, [true, [null, {}]]],\n"
        " \"deep\": {\"a\": {\"b\": {\"c\": [false, \"\"]}}}}";
    jsmntok_t tokens[TOKENS];
    if (parse(text, strlen(text), tokens) <= 0)
        return 1;
    print_tree(tokens, text);
    for (size_t i = 0; text[i]; i++) {
        const char kept = text[i];
        printf("\n%d", parse(text, i, tokens));
        text[i] = "]}\\x"[i % 4];
        printf(" %d", parse(text, strlen(text), tokens));
        text[i] = kept;
    }
    putchar('\n');
    return 0;
}
