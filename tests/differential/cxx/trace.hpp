// What the generated programs log, and how they are driven. A run is one line of output.
#ifndef TRACE_HPP
#define TRACE_HPP

// Thrown by the chosen constructor, and by the programs themselves.
struct Fault {
    int value;
};

struct Identity {
    int serial; // counts the constructions of this run
    int value;
    const void *address;
};

// Throws a Fault if it is this construction's turn.
Identity construct(const char *event, int value, const void *address);
// Gives the object's value.
int report(const char *event, Identity identity, const void *address);
int note(const char *event, int value);
// Logs a suspension, and says whether to cancel there.
bool suspended(int status, int value);
bool every_other_time(int value);
// Gives a few values, and then closes the input.
bool next_input(int *value);
bool input_is_closed();
void overwrite_stack();

// The generated program defines this.
void run_case(int index);

#endif
