package cli

var recallCommands = []command{recallCommand, searchCommand, indexCommand, setVersionCommand}
