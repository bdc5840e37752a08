// Package java holds the sources of the Java API that checked programs compile against.
// They ship as text and are compiled with the user's JDK, so building Sojourner needs only Go.
package java

import (
	"embed"
	"io/fs"
)

// Root is the folder of Sources at which package names start.
const Root = "src"

// Stubs is that of the signatures of JUnit's that the API is compiled against. They stay out of its jar.
const Stubs = "stubs"

//go:embed src stubs
var sources embed.FS

// Sources returns the API's source tree.
func Sources() fs.FS { return sources }

// The model of a Swing program's surroundings is one package, under a root of its own.
const (
	SwingRoot    = "swing"
	SwingPackage = "sojourner/swing"
)

//go:embed swing
var swingSources embed.FS

// SwingSources returns that model's source tree.
func SwingSources() fs.FS { return swingSources }
