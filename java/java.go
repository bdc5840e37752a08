// Package java holds the sources of the Java API that checked programs compile against.
// They ship as text and are compiled with the user's JDK, so building Sojourner needs only Go.
package java

import (
	"embed"
	"io/fs"
)

// Root is the folder of Sources at which package names start.
const Root = "src"

//go:embed src
var sources embed.FS

// Sources returns the API's source tree.
func Sources() fs.FS { return sources }
