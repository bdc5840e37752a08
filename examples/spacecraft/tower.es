// The crew forgets to jettison the escape tower.
SECTION ascent { srbIgnition stage1Separation stage2Separation }
SECTION earthOrbit { lsamRendezvous }
