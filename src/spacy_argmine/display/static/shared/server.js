// Talking to a live page's server. It wants the token that stands in the page's own address.

const NO_ANSWER = "The server does not answer. All earlier changes are saved: run argmine review again, and open its new address.";

const withToken = (path) => `${path}${location.search}`;

// The reply's JSON. With a `body`, this is a POST. An error has the reply's `status`, if there was one.
async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(withToken(path), body && post).catch(() => Promise.reject(new Error(NO_ANSWER)));
  const reply = await response.json().catch(() => ({ detail: `The server failed with error ${response.status}.` }));
  if (!response.ok) throw Object.assign(new Error(reply.detail), { status: response.status });
  return reply;
}

// Show a message in the page's #alert. An empty one hides it.
function alarm(message) {
  $("alert").textContent = message;
  $("alert").hidden = !message;
}
