# Prompts that look like decisions and are not, or the reverse. Each follows a task.
- name: an interruption with a replacement
  events:
    - &task {kind: prompt, text: Build the order page}
    - {kind: prompt, text: "wait, stop, that callback chain is not what I want, use async/await instead"}
  decisions: {async/await: final}
  task: Build the order page
- name: a change of course
  events:
    - *task
    - {kind: prompt, text: "actually, let's use fetch instead of axios"}
  decisions: {fetch: final}
  task: Build the order page
- name: one function for another
  events:
    - *task
    - {kind: prompt, text: "no, use parseFloat not parseInt"}
  decisions: {parseFloat: final}
  task: Build the order page
- name: one hook declined for another
  events:
    - *task
    - {kind: prompt, text: "don't use useEffect here, use useMemo"}
  decisions: {useMemo: final}
  task: Build the order page
- name: a forbidden import
  events:
    - *task
    - {kind: prompt, text: "don't import another date library, use the one we already have"}
  decisions: {date library: final}
  task: Build the order page
- name: it goes on not working
  events:
    - *task
    - {kind: prompt, text: "it's still not working"}
  task: Build the order page
- name: a complaint about a signature
  events:
    - *task
    - {kind: prompt, text: "the function signature is wrong again"}
  task: Build the order page
- name: a no that only reports
  events:
    - *task
    - {kind: prompt, text: "no, I get the same error as before"}
  task: Build the order page
- name: a retry
  events:
    - *task
    - {kind: prompt, text: "try that again"}
  task: Build the order page
- name: it remains broken
  events:
    - *task
    - {kind: prompt, text: "nope, still broken"}
  task: Build the order page
- name: a test that keeps failing
  events:
    - *task
    - {kind: prompt, text: "the login test keeps failing"}
  task: Build the order page
- name: instead of, in a bug report
  events:
    - *task
    - {kind: prompt, text: "The endpoint returns 200 instead of 404 when the order is missing"}
  task: returns 200 instead of 404
- name: a request to standardise
  events:
    - *task
    - {kind: prompt, text: "Can you standardize on pathlib rather than os.path across the scripts?"}
  decisions: {pathlib: tentative}
  task: standardize on pathlib
- name: a long issue with a suggestion
  events:
    - *task
    - kind: prompt
      paste: It happens on both servers.
      text: |
        Uploads over 2 GB fail

        Steps to reproduce:
        1. Use the web form to pick a large file
        2. Do not close the tab
        3. Wait for the bar to reach the end

        Traceback (most recent call last):
          File "upload.py", line 88, in save
        OverflowError: size must fit in 32 bits

        {paste}Maybe we should use chunked uploads instead, but I am not sure.
  task: Uploads over 2 GB fail
- name: a proposal to delete
  events:
    - *task
    - {kind: prompt, text: "I think we should delete the legacy API routes"}
  task: delete the legacy API routes
