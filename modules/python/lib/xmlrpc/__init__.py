"""XML-RPC. There is a client, and no server."""
