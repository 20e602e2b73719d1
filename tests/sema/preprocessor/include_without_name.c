// An `#include` names its header in quotes or in angle brackets.
#include stddef.h  // error: expected "FILENAME" or <FILENAME>
