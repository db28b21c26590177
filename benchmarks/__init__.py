"""The real bot, as a process, against a stand-in for Discord on the loopback interface. Linux only."""
