package eccsql

// Git for Windows checks symbolic links out as plain files unless the user opts in.
const noFollow = 0
