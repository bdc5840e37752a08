// A nominal ascent, and then anything at all.
SECTION ascent { srbIgnition stage1Separation lasJettison stage2Separation }
REPEAT { ANY {*} }
