// Every bracket is closed by its own kind.
int row[2) = {0};  // error: expected ']'
