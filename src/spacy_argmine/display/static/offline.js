// The page as a file: each batch of rows is followed by its documents' HTML, gzipped.

let unpacked = {};

async function articleOf({ script, slot }) {
  if (unpacked.script !== script) {
    const bytes = Uint8Array.from(atob(script.nextElementSibling.textContent), (c) => c.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    unpacked = { script, articles: new Response(stream).json() };
  }
  return parsed((await unpacked.articles)[slot]);
}

start();
