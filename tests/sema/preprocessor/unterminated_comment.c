// A comment must end before its file does.
/*  // error: unterminated /* comment
