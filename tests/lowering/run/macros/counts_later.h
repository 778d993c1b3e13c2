enum { COUNTED_LATER = __COUNTER__ };
