// The file that `#line` names is a string.
#line 2 name  // error: #line requires a file name in quotes
