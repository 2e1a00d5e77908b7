import socket

import kit

kit.start()
kit.show()
with socket.socket() as server:
    server.bind(("127.0.0.1", 0))
kit.show()
