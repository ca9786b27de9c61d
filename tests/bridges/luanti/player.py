"""A player without a screen: enough of Luanti's network protocol to join, stand and chat."""

import socket
import struct
import threading

PROTOCOL_ID = 0x4F457403
CONTROL, ORIGINAL, SPLIT, RELIABLE = range(4)
ACK, SET_PEER_ID, PING, DISCONNECT = range(4)


def string(data):
    return struct.pack(">H", len(data)) + data


class Player:
    """Only a name that is new to the server can join, as that needs no password exchange."""

    def __init__(self, name, port):
        self.name = name
        self.chat = []
        self.forms = []
        self.health = None
        self.peer = 0
        self.placed = self.greeted = False
        self.sequence = 65500
        self.unacknowledged = {}
        self.lock = threading.RLock()
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.connect(("127.0.0.1", port))
        self.socket.settimeout(0.15)
        self.playing = True
        self.send(0, b"")
        self.thread = threading.Thread(target=self.listen, daemon=True)
        self.thread.start()

    def transmit(self, channel, packet):
        try:
            self.socket.send(struct.pack(">IHB", PROTOCOL_ID, self.peer, channel) + packet)
        except ConnectionRefusedError:
            pass

    def send(self, command, payload):
        with self.lock:
            packet = struct.pack(">BHBH", RELIABLE, self.sequence, ORIGINAL, command) + payload
            self.unacknowledged[self.sequence] = packet
            self.sequence = (self.sequence + 1) % 65536
            self.transmit(0, packet)

    def say(self, text):
        self.send(0x32, struct.pack(">H", len(text)) + text.encode("utf-16-be"))

    def submit(self, form, **fields):
        pairs = b"".join(string(key.encode()) + struct.pack(">I", len(value)) + value.encode()
                         for key, value in fields.items())
        self.send(0x3C, string(form.encode()) + struct.pack(">H", len(fields)) + pairs)

    def leave(self):
        if self.playing:
            self.playing = False
            self.thread.join()
            self.transmit(0, bytes([CONTROL, DISCONNECT]))
            self.socket.close()

    def listen(self):
        while self.playing:
            try:
                datagram = self.socket.recv(65536)
            except (TimeoutError, ConnectionRefusedError):
                with self.lock:
                    for packet in self.unacknowledged.values():
                        self.transmit(0, packet)
                if self.peer and not self.greeted:
                    # The server drops this until it has taken note of the connection.
                    self.send(0x02, struct.pack(">BHHH", 29, 0, 37, 41) + string(self.name.encode()))
                continue
            self.receive(datagram[6], datagram[7:])

    def receive(self, channel, packet):
        if packet[0] == RELIABLE:
            self.receive(channel, packet[3:])
            self.transmit(channel, bytes([CONTROL, ACK]) + packet[1:3])
        elif packet[:2] == bytes([CONTROL, ACK]):
            with self.lock:
                self.unacknowledged.pop(int.from_bytes(packet[2:4], "big"), None)
        elif packet[:2] == bytes([CONTROL, SET_PEER_ID]) and not self.peer:
            self.peer = int.from_bytes(packet[2:4], "big")
        elif packet[0] == ORIGINAL:
            self.handle(int.from_bytes(packet[1:3], "big"), packet[3:])
        elif packet[0] == SPLIT and packet[5:7] == b"\0\0":
            # The first piece of a long message has all that is needed of it.
            self.handle(int.from_bytes(packet[7:9], "big"), packet[9:])

    def handle(self, command, payload):
        if command == 0x02 and not self.greeted:  # hello
            self.greeted = True
            self.send(0x50, string(b"salt") + string(b"verifier") + b"\1")
        elif command == 0x03:  # accepted
            self.send(0x11, string(b""))
        elif command == 0x3C:  # the list of media, of which none is wanted
            self.send(0x43, bytes([5, 6, 1, 0]) + string(b"test") + struct.pack(">H", 6))
        elif command == 0x34 and not self.placed:
            # The server sends and generates the map only once it knows how far a player sees.
            self.placed = True
            position = [round(100 * part) for part in struct.unpack(">fff", payload[:12])]
            self.send(0x23, struct.pack(">8iIBB", *position, 0, 0, 0, 0, 9000, 0, 140, 12))
        elif command == 0x20:  # a mapblock
            self.send(0x24, b"\1" + payload[:6])
        elif command == 0x33:
            self.health = int.from_bytes(payload[:2], "big")
        elif command == 0x2F:
            start = 4 + 2 * int.from_bytes(payload[2:4], "big")
            length = 2 * int.from_bytes(payload[start:start + 2], "big")
            self.chat.append(payload[start + 2:start + 2 + length].decode("utf-16-be", "replace"))
        elif command == 0x44:
            self.forms.append(payload[4:].decode("utf-8", "replace"))
