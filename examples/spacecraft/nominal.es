// The flight as planned.
srbIgnition stage1Separation lasJettison stage2Separation
lsamRendezvous tliBurn
edsSeparation powerUp correctCourse selfTest(true) lunarApproach
loiBurn
