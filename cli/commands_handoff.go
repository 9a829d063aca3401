package cli

var handoffCommands = []command{}
