package cli

var setupCommands = []command{}
