// Runs in the page before its own scripts. See harness_test.go.
{
  const send = fetch;
  const frame = () => new Promise(requestAnimationFrame);
  let open = 0;
  let hold;
  let clickTime = 0;

  window.harness = {
    now: undefined,
    msToNextClick: undefined,
    slowRejection: undefined,
    holdUntilAnAct: () => void (hold = Promise.withResolvers()),
    async areAnswered() {
      for (let frames = 0; frames < 3 && open === 0; frames++) await frame();
      return open === 0;
    },
  };

  // Clicks are a second apart, and so no double click, unless a test says otherwise.
  addEventListener("click", (event) => {
    clickTime += window.harness.msToNextClick ?? 1000;
    window.harness.msToNextClick = undefined;
    Object.defineProperty(event, "timeStamp", { value: clickTime });
  }, { capture: true });

  window.fetch = async (address, options) => {
    const isAct = /approve|judge|reject/.test(address);
    if (!isAct) await hold?.promise;
    if (address.endsWith("reject")) await window.harness.slowRejection?.promise;
    const body = address.endsWith("brief") ? JSON.stringify({ ...JSON.parse(options.body), now: window.harness.now }) : options.body;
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
