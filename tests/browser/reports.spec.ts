import { expect } from 'chai';
import axe from 'axe-core';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { browser, closeBrowser } from '../support/browser';
import { archloom } from '../support/cli';
import { savedModel } from '../support/model-files';
import { viewBuilder } from '../support/notation-sheet';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';

const MARKUP = '<img src=x onerror="document.title=1">';
const folder = scratchFolder();
const [model, older] = ['model.archimate', 'older.archimate'].map((name) => path.join(folder, name));
writeFileSync(older, SAMPLE_XML);
writeFileSync(
  model,
  SAMPLE_XML.replace('name="Billing"', `name="${MARKUP.replace('<', '&lt;').replaceAll('"', '&quot;')}"`).replace(
    'signature',
    'résumé',
  ),
);

function written(name, status, ...args) {
  const file = path.join(folder, name);
  const result = archloom(...args, '--out', file);
  expect(result.status, result.stderr).to.equal(status);
  return file;
}

describe('both reports', () => {
  const annotated = path.join(folder, 'annotated.archimate');
  writeFileSync(
    annotated,
    SAMPLE_XML.replace('id="old">', '$&<documentation>Kept for audits</documentation>')
      .replace('type="business">', '$&<property key="Steward" value="Ines"/>')
      .replace('name="Data" textAlignment="1">', '$&<documentation>Mastered here</documentation>')
      .replace('<content>', '<property key="Raised" value="March"/>$&')
      .replace('profiles="saas"', 'profiles="saas core"')
      .replace(
        'To be retired',
        'See https://example.org/CRM_(old) (or https://example.org/new), [it](https://example.org/a[[1],(2)]).',
      )
      .replace(
        'archimateElement="seller">',
        '$&<child xsi:type="archimate:DiagramObject" id="f-clerk" archimateElement="clerk"/>',
      )
      .replace(
        '<profile ',
        '<metadata><entry key="dc:creator" value="Noor"/></metadata><profile name="Core" id="core" conceptType="ApplicationComponent"/>$&',
      ),
  );
  const TEXTS = ['Kept for audits', 'Steward: Ines', 'Mastered here', 'Raised: March', 'Core)', 'Noor'];

  it('tell what folders, groups and notes say, and the relationships that only nesting shows', () => {
    const page = readFileSync(written('annotated.html', 0, 'report', annotated), 'utf8');
    const section = (id) => new RegExp(`<section id="r-${id}">[^]*?</section>`).exec(page)[0];
    expect(TEXTS.filter((text) => !page.includes(text))).to.deep.equal([]);
    expect(section('main')).to.include('href="#r-clerk-seller"');
    expect(section('clerk-seller')).to.include('href="#r-main"');
    expect(section('legacy').match(/(?<=href=")https[^"]*/g)).to.deep.equal([
      'https://example.org/CRM_(old)',
      'https://example.org/new',
      'https://example.org/a[[1],(2)]',
    ]);

    const pdf = written('annotated.pdf', 0, 'report', annotated);
    const printed = execFileSync('pdftotext', ['-layout', pdf, '-'], { encoding: 'utf8' });
    expect(TEXTS.filter((text) => !printed.includes(text))).to.deep.equal([]);
    expect(printed).to.match(/Clerk +Assignment +Seller +\d/);
    expect(printed).to.match(/Legacy CRM .* Owner: IT +Old /);
  });
});

describe('the HTML report and comparison', () => {
  after(closeBrowser);

  async function open(file) {
    const page = await (await browser()).newPage();
    const requests = [];
    page.on('request', (request) => request.url().startsWith('data:') || requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    await page.evaluate(axe.source);
    const faults = () => page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))');
    return { page, requests, faults, heading: () => page.locator('h1:visible').textContent() };
  }

  it('leads from a thumbnail to a view to an element, finds text, and needs no other file', async () => {
    const { page, requests, faults, heading } = await open(written('report.html', 0, 'report', model));
    expect([await heading(), await faults()]).to.deep.equal(['Sample', []]);
    await page.locator('.gallery > a', { hasText: 'Main' }).click();
    expect([await heading(), await faults()]).to.deep.equal(['Main', []]);
    await page.locator('section:target svg a[href="#r-billing"]').click();
    expect(await heading()).to.equal(MARKUP);
    await page.fill('#search', 'CALL resume');
    await page.locator('#results a').waitFor();
    expect(await page.locator('#results a').allTextContents()).to.deep.equal(['Take order']);
    await page.press('#search', 'Enter');
    await page.waitForURL(/#r-order$/);
    expect(await page.locator('section:target').innerText()).to.match(/Owner\s+Sales[^]*Applications\s+Main/);
    expect([await page.title(), requests.length]).to.deep.equal(['Sample', 1]);
  });

  it('makes the pages of a large model when they are opened, with the same content', async () => {
    const nodes = Array.from(
      { length: 20_000 },
      (_, at) => `<element xsi:type="archimate:ApplicationComponent" name="Z ${at}" id="z${at}"/>`,
    );
    const large = path.join(folder, 'large.archimate');
    writeFileSync(large, readFileSync(model, 'utf8').replace(/<element [^>]*id="legacy"/, `${nodes.join('')}$&`));
    const file = written('large.html', 0, 'report', large);
    expect(statSync(file).size).to.be.below(statSync(large).size / 2);
    const [{ page, requests, faults }, small] = [
      await open(file),
      await open(written('small.html', 0, 'report', model)),
    ];
    const shows = (name) => page.getByRole('heading', { level: 1, name }).waitFor();
    await page.locator('#start').getByRole('link', { name: 'Main' }).click();
    await page.locator('#opened svg a[href="#r-billing"]').click();
    await shows(MARKUP);
    expect(await faults()).to.deep.equal([]);
    expect(await page.locator('#opened section').innerHTML()).to.equal(
      await small.page.locator('#r-billing').innerHTML(),
    );
    await page.goBack();
    await shows('Main');
    await page.getByRole('link', { name: /^Application \(20,00/ }).click();
    await page.getByRole('link', { name: 'Next' }).first().click();
    await page.getByText('Page 2 of 21').first().waitFor();
    expect(await page.locator('#opened tbody tr').count()).to.equal(1000);
    await page.fill('#search', 'z 19999');
    await page.press('#search', 'Enter');
    await shows('Z 19999');
    expect([await page.title(), requests.length]).to.deep.equal(['Sample', 1]);
    await page.reload();
    await shows('Z 19999');
  });

  it('shows a changed view before and after', async () => {
    const { page, requests, faults } = await open(written('changes.html', 1, 'diff', older, model));
    const [before, after] = await page.locator('.compared:last-of-type figure').allTextContents();
    expect([before.includes('Billing'), after.includes('Billing'), after.includes('<img')]).to.deep.equal([
      true,
      false,
      true,
    ]);
    expect([await page.locator('h3').allTextContents(), requests.length, await faults()]).to.deep.equal([
      ['Applications', 'Main'],
      1,
      [],
    ]);
  });
});

describe('the PDF report', () => {
  it('has a cover, contents that give the right pages, each view with its tables, and both registers', () => {
    const pages = execFileSync('pdftotext', ['-layout', written('report.pdf', 0, 'report', model), '-'], {
      encoding: 'utf8',
    }).split('\f');
    expect(pages[0]).to.match(/Sample\s+3 views · 8 elements · 7 relationships/);
    const pageOf = (entry) => Number(new RegExp(`^ *${entry} +(\\d+)$`, 'm').exec(pages[1])[1]);
    for (const entry of ['Overview', 'Applications', 'Empty', 'Main', 'Element catalogue', 'Relationship register'])
      expect(pages[pageOf(entry) - 1].trim().split('\n')[0]).to.equal(entry);
    const from = (entry, next) => pages.slice(pageOf(entry) - 1, next && pageOf(next) - 1).join('');
    expect(from('Main', 'Element catalogue')).to.match(/Remember[^]*Customer +Data Object[^]*CRM +Serving +Take order/);
    expect(from('Element catalogue', 'Relationship register')).to.match(
      /Legacy CRM +Application Component +To be retired +Owner: IT/,
    );
    expect(from('Relationship register')).to.match(
      new RegExp(`CRM +Access \\(readwrite\\) +Customer +${pageOf('Main')}`),
    );
  });

  it('shows a view that is too large to read in parts, each figure whole in one, and spends no page on empty space', async () => {
    const view = viewBuilder();
    const names = Array.from({ length: 60 }, (_, at) => `Unit${at}`);
    names.forEach((name, at) => view.element('Node', name, [(at % 20) * 170, Math.floor(at / 20) * 500, 120, 55]));
    view.element('Node', 'Stray', [900_000, 900_000, 120, 55]);
    const pdf = written('large.pdf', 0, 'report', await savedModel(view.model()));
    const pages = execFileSync('pdftotext', ['-bbox', pdf, '-'], { encoding: 'utf8' }).split('<page ');
    const parts = pages.filter((page) => page.includes('>Part<'));
    expect(parts.length).to.be.within(4, 7);
    for (const name of [...names, 'Stray']) {
      const [, top, bottom] = new RegExp(`yMin="(.*?)" xMax="[^"]*" yMax="([^"]*)">${name}<`).exec(parts.join(''));
      expect(bottom - top, name).to.be.above(5);
    }
  });
});
