package cli

var handoffCommands = []command{briefCommand, synthesizeCommand}
