package cli

var recallCommands = []command{}
