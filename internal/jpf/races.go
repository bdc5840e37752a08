package jpf

import "github.com/sojourner-mc/sojourner/internal/verdict"

var raceListeners = []classRow{
	{name: ".listener.PreciseRaceDetector", role: listenerRole, kind: verdict.DataRace,
		note:    "A data race in the program's own classes is a violation.",
		install: func(t *translation) { t.options.Races = true }},
}
