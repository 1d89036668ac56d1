export function download(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadJson(value: unknown): void {
  download(new Blob([JSON.stringify(value)], { type: "application/json" }), "neuron-lab.json");
}
