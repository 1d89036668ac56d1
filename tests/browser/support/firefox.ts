// Playwright drives only its own patched Firefox. Puppeteer drives the one that people use.
import { launch } from "puppeteer-core";
import { expect, test as base } from "./lab";
import { need } from "./project";

/** Puppeteer's profile turns off updates and telemetry. These stop the rest of the background traffic. */
const QUIET = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "dom.push.connection.enabled": false,
  "app.normandy.enabled": false,
  "browser.region.update.enabled": false,
  "browser.region.network.url": "",
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "toolkit.telemetry.enabled": false,
  // No name is looked up outside this machine.
  "network.dns.native-is-localhost": true,
};

export const test = base.extend({
  /** A tab in a new Firefox. The test also fails on an uncaught error in it. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  firefox: async ({}, use) => {
    const browser = await launch({
      browser: "firefox",
      executablePath: need("firefox"),
      // A Firefox from Snap cannot see the temporary folder.
      userDataDir: base.info().outputPath("profile"),
      extraPrefsFirefox: QUIET,
      defaultViewport: { width: 1366, height: 768 },
    });
    const tab = await browser.newPage();
    const faults = [];
    tab.on("pageerror", (error) => faults.push(error.message));
    await use(tab);
    await browser.close();
    expect(faults).toEqual([]);
  },
});

/** Puppeteer's own `waitForSelector` misses changes inside a shadow root. */
export function inside(lab, selector) {
  return lab.frame.waitForFunction((own, wanted) => own.shadowRoot?.querySelector(wanted), {}, lab, selector);
}

/** Waits for the first widget. Like Playwright's locators it has `evaluate`, so the same helpers serve. */
export async function firstLab(tab) {
  const lab = await tab.waitForSelector("neuron-lab");
  await lab.scrollIntoView();
  await inside(lab, "canvas.data");
  await tab.waitForFunction((own) => own.state.models.length === own.experiment.models.length, {}, lab);
  return lab;
}

/** Reads the text of everything in the widget that matches, for `expect.poll`. */
export const texts = (lab, selector) => () =>
  lab.$$eval(`>>> ${selector}`, (found) => found.map((each) => each.textContent.replace(/\s+/g, " ").trim()));

/** Clicks the button whose name matches, with the real mouse. */
export async function press(lab, name) {
  const button = await lab.frame.waitForFunction(
    (own, pattern) =>
      [...own.shadowRoot.querySelectorAll("button:enabled")].find((each) =>
        new RegExp(`^${pattern}$`, "s").test((each.ariaLabel ?? each.textContent).trim()),
      ),
    {},
    lab,
    name,
  );
  await button.click();
}

/** The widget as `locator` in lab.ts expects it. */
export async function asLocator(lab) {
  const canvas = await inside(lab, "canvas.data");
  return {
    evaluate: (work) => lab.evaluate(work),
    locator: () => ({
      scrollIntoViewIfNeeded: () => canvas.scrollIntoView(),
      evaluate: (work) => canvas.evaluate(work),
      boundingBox: () => canvas.boundingBox(),
    }),
  };
}
