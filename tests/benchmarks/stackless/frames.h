#pragma once

// Prints the frame bytes of each body, lowered and as C++20. False if their results differ.
bool compare_frames();
