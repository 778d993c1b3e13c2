/* A run-length decompressor feeds a tokenizer. Each is a straight loop, written as if it were the
 * one that calls the other. */
#include <ctype.h>
#include <stdio.h>
#include <yieldc.h>

/* RUN_MARK, a length and a byte stand for a run of that byte. */
enum { RUN_MARK = 0xFF };
enum { LONGEST_WORD = 63 };

YC_GENERATOR(int) static void decompress(const unsigned char *next, const unsigned char *end) {
    while (next < end) {
        const int byte = *next++;
        if (byte != RUN_MARK) {
            yc_yield(byte);
        } else if (end - next >= 2) {
            for (int length = *next++; length > 0; length--)
                yc_yield(*next);
            next++;
        }
    }
}

YC_RECEIVER(int) static int next_character(void) {
    int character = EOF;
    return yc_receive(&character) ? character : EOF;
}

YC_RECEIVER(int) static void tokenize(void) {
    int character = next_character();
    while (character != EOF) {
        if (isalpha(character)) {
            char word[LONGEST_WORD];
            int length = 0;
            do {
                word[length++] = (char)character;
                character = next_character();
            } while (isalpha(character) && length < LONGEST_WORD);
            printf("word  %.*s\n", length, word);
        } else {
            if (!isspace(character))
                printf("punct %c\n", character);
            character = next_character();
        }
    }
}

int main(void) {
    static const unsigned char packed[] = "He\xFF\2lo,\xFF\4 w\xFF\5orld\xFF\3! Bye";
    yc_frame(decompress) source;
    yc_frame(tokenize) sink;
    int character = 0;

    yc_init(decompress, &source, packed, packed + sizeof packed - 1);
    yc_init(tokenize, &sink);
    while (yc_next(decompress, &source, &character) == YC_VALUE) {
        yc_send(tokenize, &sink, character);
        yc_resume(tokenize, &sink);
    }
    yc_close(tokenize, &sink);
    return yc_resume(tokenize, &sink) == YC_DONE ? 0 : 1;
}
