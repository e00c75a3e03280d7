import { createCanvas } from '@napi-rs/canvas';
import { expect } from 'chai';
import { PNG_BASE64, SAMPLE_XML } from '../support/sample';
import { eventually } from '../support/waiting';
import { openEditor } from './setup';

async function addImage(tab, name, buffer) {
  const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.choose('Edit', 'Add an image')]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

/** 200 by 100 pixels, with the EXIF orientation of a phone that was held upright. */
function portraitPhoto() {
  const jpeg = createCanvas(200, 100).toBuffer('image/jpeg');
  const exif = 'ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000'.replaceAll(' ', '');
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, 'hex'), jpeg.subarray(2)]);
}

const giveSaasAnImage = (agent) =>
  agent.bulk([
    ['add-image-to-model', { imageData: PNG_BASE64 }],
    ['update-specialization', { name: 'SaaS', conceptType: 'ApplicationComponent', imagePath: '$0.id' }],
  ]);

describe('images in the editor', () => {
  it('stand as a photo was taken, and have no controls for what they do not draw', async () => {
    const { tab, model } = await openEditor();
    await addImage(tab, 'phone.jpg', portraitPhoto());
    const figure = () => model.all('figure').find(({ type }) => type === 'DiagramModelImage');
    await eventually(() => expect(figure().bounds).to.include({ width: 100, height: 200 }));
    await tab.drawn(figure().id).waitFor();
    const { x, y, width, height } = await tab.drawn(figure().id).boundingBox();
    await tab.page.mouse.click(x + width / 2, y + height / 2);
    await tab.field('Opacity').waitFor();
    for (const label of ['Fill colour', 'Text colour', 'Font size', 'Label expression'])
      expect(await tab.field(label).count(), label).to.equal(0);
  });

  it('are refused in plain words if they are too large, or a TIFF', async () => {
    const { tab } = await openEditor();
    await addImage(tab, 'big.png', Buffer.alloc(9 * 2 ** 20));
    await tab.page.getByText('The image is over the limit of 8 MiB. Use a smaller picture.', { exact: true }).waitFor();
    const tiff = '4d4d002a00000008 0002 010000030000000100010000 010100030000000100010000 00000000';
    await addImage(tab, 'scan.tiff', Buffer.from(tiff.replaceAll(' ', '').padEnd(200, '0'), 'hex'));
    await tab.page.getByText(/^A TIFF picture cannot be shown/).waitFor();
  });

  it("of a specialization show in a legend, and can be moved on the element's figure", async () => {
    const xml = SAMPLE_XML.replace(/(id="f-note"[^>]*>)/, '$1<feature name="legend" value="display=4"/>');
    const { tab, agent } = await openEditor({ xml });
    await giveSaasAnImage(agent);
    await tab.drawn('f-note').locator('image[href^="data:image/png"]').waitFor({ state: 'attached' });
    await tab.select('f-note');
    await tab.page.getByText('This legend lists the types on its view.').waitFor();
    await tab.page.keyboard.press('F2');
    expect(await tab.role('textbox', 'Text').count()).to.equal(0);
    await tab.select('f-crm');
    await tab.field('Image position').waitFor();
  });
});
