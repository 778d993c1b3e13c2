// golden: reader.c
// golden: reader.no-line.c --no-line --header=reader.h
#include <stdlib.h>
#include <yieldc.h>

/* The next byte, or -1 at the end. */
YC_RECEIVER(char) static int next_byte(void) {
    char byte;
    return yc_receive(&byte) ? byte : -1;
}

/* Yields each line of its input, and gives their number. */
YC_RECEIVER(char) YC_GENERATOR(const char *) int
read_lines(size_t longest) {
    char *line = malloc(longest + 1);
    if (!line)
        return -1;
    yc_defer(free(line));
    int count = 0;
    size_t length = 0;
    for (int byte; (byte = next_byte()) >= 0;) {
        if (byte == '\n' || length == longest) {
            line[length] = '\0';
            yc_yield(line); // valid until the next resume
            length = 0;
            count++;
        }
        if (byte != '\n')
            line[length++] = (char)byte;
    }
    return count;
}
