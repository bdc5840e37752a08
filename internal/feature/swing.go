package feature

import "github.com/sojourner-mc/sojourner/internal/swing"

var users = feature{name: swing.Feature, install: swing.Install}
