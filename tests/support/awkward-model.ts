import { SAMPLE_XML } from './sample';

const ELEMENTS = {
  Junction: 'j1 j2 j3 j4 j5 j6 j7 j8 j9 j10 j11 j12 j13',
  ApplicationFunction: 'pay',
  Requirement: 'encrypt',
  Principle: 'privacy thrift',
  WorkPackage: 'project',
  Deliverable: 'release',
  Capability: 'selling',
  DataObject: 'prices',
  ApplicationService: 'unfed held',
  Grouping: 'group',
  Stakeholder: 'board',
  Driver: 'cost',
};

/** Each is a row of relationships of one type. */
const ROUTES = [
  'Serving server j1 j2 billing',
  'Serving j2 j1',
  'Serving legacy j3 pay',
  'Assignment billing j4 pay',
  'Realization encrypt j5 privacy',
  'Realization crm j6 thrift',
  'Realization project j7 release j8 selling',
  'Access crm j9 prices',
  'Flow server server',
  'Realization j10 unfed',
  'Aggregation group j11',
  'Realization j11 held',
  'Realization j11 selling',
  'Association board j12 cost',
  'Realization billing j13 encrypt',
];

const added = [
  ...Object.entries(ELEMENTS).flatMap(([type, ids]) =>
    ids.split(' ').map((id) => `<element xsi:type="archimate:${type}" id="${id}" name="${id}"/>`),
  ),
  ...ROUTES.flatMap((route) => {
    const [type, ...ends] = route.split(' ');
    const reads = type === 'Access' ? 'accessType="1"' : '';
    return ends
      .slice(1)
      .map(
        (to, at) =>
          `<element xsi:type="archimate:${type}Relationship" id="${ends[at]}-${to}" source="${ends[at]}" target="${to}" ${reads}/>`,
      );
  }),
  '<element xsi:type="archimate:Goal" id="blank" name=" "><property key="Status"/><property key="Status" value=" "/></element>',
  '<element xsi:type="archimate:Goal" id="blanker" name="  "><property key="Status" value="Met"/></element>',
];

/** The sample, with junctions (chained, in a cycle, fed by nothing and held by a grouping), a relationship of an element with itself, and blanks. */
export const AWKWARD_XML = SAMPLE_XML.replace('type="other"/>', `type="other">${added.join('')}</folder>`);
