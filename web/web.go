// Package web holds the files of the HTML report.
package web

import "embed"

// Files are the page, its style, and its scripts. The scripts share one scope, and run in any order.
//
//go:embed page.html page.css *.js
var Files embed.FS
