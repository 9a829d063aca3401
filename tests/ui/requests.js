// Runs in the page before its own scripts. See requests_test.go.
{
  const send = fetch;
  const frame = () => new Promise(requestAnimationFrame);
  let open = 0;
  let hold;

  window.requests = {
    now: undefined,
    holdUntilAnAct: () => void (hold = Promise.withResolvers()),
    async areAnswered() {
      for (let frames = 0; frames < 3 && open === 0; frames++) await frame();
      return open === 0;
    },
  };

  window.fetch = async (address, options) => {
    const isAct = /approve|judge|reject/.test(address);
    if (!isAct) await hold?.promise;
    const body = address.endsWith("brief") ? JSON.stringify({ ...JSON.parse(options.body), now: window.requests.now }) : options.body;
    open++;
    try {
      const response = await send(address, { ...options, body });
      await response.clone().text();
      return response;
    } finally {
      open--;
      if (isAct) hold?.resolve();
    }
  };
}
