package function

import "slices"

var functions = slices.Concat([]function{
	{name: "ecc_capture", args: []string{"event", "text?"}, scalar: capture},
	{name: "ecc_version", scalar: version, pure: true},
}, recallFunctions, embedFunctions, noteFunctions, handoffFunctions)
