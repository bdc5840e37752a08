// What the crew is trained never to do.
SECTION :tower_first { lasJettison * stage2Separation }
SECTION :dock_first { lsamRendezvous * tliBurn }
