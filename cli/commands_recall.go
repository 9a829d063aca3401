package cli

var recallCommands = []command{recallCommand, searchCommand, remindCommand, indexCommand, setVersionCommand}
