/** `work` runs once at a time, and a burst of calls costs at most one more run. A call gives the run that covers it. */
export function coalesced(work: () => Promise<void>) {
  let queue = Promise.resolve();
  let isQueued = false;
  function run() {
    isQueued = false;
    return work();
  }
  return () => {
    if (!isQueued) queue = queue.then(run, run);
    isQueued = true;
    return queue;
  };
}
