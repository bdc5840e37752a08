// An abort at every 10,000 feet from 100,000 to 140,000.
srbIgnition
abort(1[0-4]0000)
