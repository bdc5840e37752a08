package feature

import "github.com/sojourner-mc/sojourner/internal/statechart"

var statecharts = feature{name: statechart.Feature, install: statechart.Install}
