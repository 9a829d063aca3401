package cli

var modelCommands = []command{}
