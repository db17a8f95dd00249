package main

// ignoreClosedPipes has nothing to do where there is no SIGPIPE.
func ignoreClosedPipes() {}
