package sandbox

// nonBlocking is no flag, since Go's ports to WebAssembly have no O_NONBLOCK.
const nonBlocking = 0
