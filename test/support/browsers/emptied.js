/** A page of Playwright or Puppeteer with nothing left of its test, for the next to use. */
export async function emptied(page) {
  await page.evaluate(() => localStorage.clear());
  await page.goto('about:blank');
  await page.mouse.move(0, 0);
  return page;
}
