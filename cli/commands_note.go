package cli

var noteCommands = []command{}
