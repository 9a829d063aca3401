package cli

var modelCommands = []command{modelsCommand, embedCommand, backgroundCommand}
