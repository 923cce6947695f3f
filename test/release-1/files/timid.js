export default ({ turn }) => (turn < 7 ? 'roll' : 'hold');
