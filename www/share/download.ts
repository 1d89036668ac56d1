// Hands a file to the user, as a download.

export function download(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadJson(value: unknown, name = "neuron-lab.json"): void {
  download(new Blob([JSON.stringify(value)], { type: "application/json" }), name);
}

const LONGEST_NAME = 80;

/** A name that every system accepts, made from a title. */
export function fileName(title: string | undefined, ending: string): string {
  const letters = [...(title ?? "").replace(/[\\/:*?"<>|\p{C}\s]+/gu, " ")].slice(0, LONGEST_NAME);
  return `${letters.join("").replace(/^[ .]+|[ .]+$/g, "") || "neuron-lab"}.${ending}`;
}
