// Package web holds the files of the HTML report and of the workbench, which share a viewer.
package web

import "embed"

// Files are served as they are by the workbench. A report joins the modules of viewer and report in one scope,
// so their top-level names must differ, and none may run another's code as it loads.
//
//go:embed *.html viewer report workbench
var Files embed.FS
