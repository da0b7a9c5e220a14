// With no server, the points are edited as a list. The browser keeps the draft, if it may.

const draftKey = `argmine ${location.pathname} ${summary.key_points.map(({ id }) => id).sort()}`;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // A sandboxed frame has none, and a private window may have no room.
  }
}

$("lines").value = withStorage((storage) => storage.getItem(draftKey)) ?? $("lines").defaultValue;
$("lines").addEventListener("input", () => withStorage((storage) => storage.setItem(draftKey, $("lines").value)));
$("lines").form.addEventListener("reset", () => withStorage((storage) => storage.removeItem(draftKey)));
$("edit").addEventListener("click", () => $("editor").showModal());
$("download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([$("lines").value], { type: "text/plain" }));
  h("a", { href, download: "key-points.txt" }).click();
});
start();
